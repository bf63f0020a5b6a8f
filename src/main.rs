mod welcome;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use codeclash::{
    app,
    server::{Clock, Options, Server, tls},
    store::Store,
};
use directories::ProjectDirs;
use std::{
    io::{ErrorKind, IsTerminal},
    process::ExitCode,
};
use tokio::net::TcpListener;
use tracing::{Level, level_filters::LevelFilter};
use tracing_subscriber::{filter::Targets, prelude::*};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> ExitCode {
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr).with_ansi(std::io::stderr().is_terminal());
    // A browser drops a handshake for each connection to a self-signed certificate, which is no fault of ours.
    log.finish().with(Targets::new().with_default(Level::INFO).with_target("tls_listener", LevelFilter::OFF)).init();
    match run(Options::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("codeclash: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn run(options: Options) -> Result<()> {
    // Each player is an open file, and the usual allowance is 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!("cannot raise the limit on open files: {error}");
    }
    let files = options.tls_cert.as_deref().zip(options.tls_key.as_deref());
    let tls = files.map(|(cert, key)| tls::acceptor(cert, key)).transpose()?;
    let listener = listen(options.host(), options.port).await?;
    let store = match &options.database_url {
        Some(url) => Store::open_url(url).await?,
        None => {
            let folders = ProjectDirs::from("", "", "codeclash");
            let folders = folders.context("there is no home folder to keep games in. Pass --database-url")?;
            Store::open(&folders.data_local_dir().join("codeclash.db")).await?
        }
    };

    welcome::print(&options, listener.local_addr()?);
    Ok(app::serve(listener, tls, Server::start(options, Clock::system(), store)).await?)
}

async fn listen(host: &str, port: u16) -> Result<TcpListener> {
    TcpListener::bind((host, port)).await.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!("port {port} is in use. Stop what is using it, or pick another with --port"),
        ErrorKind::PermissionDenied => anyhow!("port {port} needs special rights. Pick one above 1023 with --port"),
        _ => anyhow!("cannot listen on {host} ({error}). Pass --host an address of this machine, such as 0.0.0.0"),
    })
}
