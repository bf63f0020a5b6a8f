mod welcome;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use codeclash::{
    app, connections,
    server::{Clock, Options, Server, Task, tls},
    store::{self, Location, Store},
};
use directories::ProjectDirs;
use std::{
    io::{self, ErrorKind, IsTerminal},
    net::{SocketAddr, ToSocketAddrs},
    process::ExitCode,
};
use tokio::net::TcpListener;
use tracing::{Level, level_filters::LevelFilter};
use tracing_subscriber::{filter::Targets, prelude::*};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> ExitCode {
    let options = Options::parse();
    let log = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_ansi(io::stderr().is_terminal());
    let log = if options.log_json { log.json().flatten_event(true).boxed() } else { log.boxed() };
    // A browser drops a handshake for each connection to a self-signed certificate, which is no fault of ours.
    // sqlx would quote a parameter of the database's URL that it does not know, and so perhaps a password.
    let hushed = ["tls_listener", "sqlx"].map(|target| (target, LevelFilter::OFF));
    tracing_subscriber::registry().with(log).with(Targets::new().with_default(Level::INFO).with_targets(hushed)).init();
    match run(options).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("codeclash: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn run(options: Options) -> Result<()> {
    let database = match &options.database_url {
        Some(url) => Location::parse(url)?,
        None => {
            let folders = ProjectDirs::from("", "", "codeclash");
            let folders = folders.context("there is no home folder to keep games in. Pass --database-url")?;
            Location::File(folders.data_local_dir().join("codeclash.db"))
        }
    };
    match &options.task {
        Some(Task::Backup { file }) => {
            store::backup(&database, file).await?;
            println!("Saved {0}. To restore it, start with --database-url sqlite://{0}", file.display());
        }
        Some(Task::Copy { to }) => println!("Copied {} rows.", store::copy(&database, &Location::parse(to)?).await?),
        None => serve(options, &database).await?,
    }
    Ok(())
}

async fn serve(options: Options, database: &Location) -> Result<()> {
    // Each player is an open file, and the usual allowance is 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    let files = options.tls_cert.as_deref().zip(options.tls_key.as_deref());
    let tls = files.map(|(cert, key)| tls::acceptor(cert, key)).transpose()?;
    let listener = listen(options.host(), options.port)?;
    let for_metrics = options.metrics.map(listen_for_metrics).transpose()?;
    let (stop, store) = (stop_signal()?, Store::open(database).await?);
    let server = Server::start(options, Clock::system(), rand::make_rng(), store)
        .await
        .map_err(|_| anyhow!("cannot write to the database"))?;

    welcome::print(&server.options, listener.local_addr()?);
    if let Some(listener) = for_metrics {
        println!("Metrics are at http://{}/metrics", listener.local_addr()?);
        tokio::spawn(app::serve_metrics(listener, server.clone()));
    }
    tokio::spawn(app::serve(listener, tls, server.clone()));
    stop.await;
    tracing::info!(connections = server.capacity.open(), "stopping");
    server.shut_down().await;
    Ok(())
}

fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    cfg_select! {
        unix => {
            use tokio::signal::unix::{SignalKind, signal};
            let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
            Ok(async move { tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} } })
        }
        _ => { Ok(async { _ = tokio::signal::ctrl_c().await }) }
    }
}

fn listen(host: &str, port: u16) -> Result<TcpListener> {
    let address = (host, port).to_socket_addrs().and_then(|mut found| found.next().ok_or(ErrorKind::NotFound.into()));
    address.and_then(connections::listen).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!("port {port} is in use. Stop what is using it, or pick another with --port"),
        ErrorKind::PermissionDenied => anyhow!("port {port} needs special rights. Pick one above 1023 with --port"),
        _ => anyhow!("cannot listen on {host} ({error}). Pass --host an address of this machine, such as 0.0.0.0"),
    })
}

fn listen_for_metrics(address: SocketAddr) -> Result<TcpListener> {
    connections::listen(address)
        .map_err(|error| anyhow!("cannot listen on {address} ({error}). Pass --metrics another address"))
}
