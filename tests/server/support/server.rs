use clap::Parser;
use codeclash::{
    app,
    server::{Clock, Options, Server},
    store::Store,
};
use sqlx::{ConnectOptions, SqliteConnection, sqlite::SqliteConnectOptions};
use std::{
    net::SocketAddr,
    path::PathBuf,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};
use tempfile::TempDir;
use tokio::{net::TcpListener, runtime::Runtime, time::timeout};

/// Where every test's clock starts.
pub const START: i64 = 1_000_000;

/// A server with its own port, database and runtime, so that it can be stopped dead.
pub struct TestServer {
    pub address: SocketAddr,
    options: Options,
    millis: Arc<AtomicI64>,
    running: Option<(Runtime, Arc<Server>)>,
    folder: TempDir,
}

impl TestServer {
    pub async fn start() -> Self {
        Self::with(&[]).await
    }

    pub async fn with(options: &[&str]) -> Self {
        let mut server = Self {
            address: ([127, 0, 0, 1], 0).into(),
            options: Options::parse_from(["codeclash", "--relay-port=0"].iter().chain(options)),
            millis: Arc::new(START.into()),
            running: None,
            folder: TempDir::new().unwrap(),
        };
        server.launch().await;
        server
    }

    async fn launch(&mut self) {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap();
        let (address, options, path) = (self.address, self.options.clone(), self.path());
        let clock = Clock::Manual(self.millis.clone());
        let start = async move || {
            let listener = TcpListener::bind(address).await.unwrap();
            let address = listener.local_addr().unwrap();
            let server = Server::start(options, clock, Store::open(&path).await.unwrap());
            tokio::spawn(app::serve(listener, None, server.clone()));
            (address, server)
        };
        let handle = runtime.handle().clone();
        let (address, server) = tokio::task::spawn_blocking(move || handle.block_on(start())).await.unwrap();
        (self.address, self.running) = (address, Some((runtime, server)));
    }

    /// Drops every task where it stands, and starts again from the database `seconds` later.
    pub async fn restart_after(&mut self, seconds: i64) {
        let running = self.running.take();
        tokio::task::spawn_blocking(move || drop(running)).await.unwrap();
        self.jump(seconds);
        self.launch().await;
    }

    /// Lets time pass with the server up all along.
    pub async fn wait(&self, seconds: i64) {
        for _ in 0..seconds {
            self.jump(1);
            self.inner().beat().await;
        }
    }

    /// Keeps the clock running, at some fifty times its pace, until `outcome` is there.
    pub async fn while_time_passes<T>(&self, outcome: impl Future<Output = T>) -> T {
        let mut outcome = pin!(timeout(Duration::from_secs(30), outcome));
        loop {
            match timeout(Duration::from_millis(20), &mut outcome).await {
                Ok(outcome) => return outcome.expect("it never happened"),
                Err(_) => self.wait(1).await,
            }
        }
    }

    /// Lets time pass with no heartbeat, as when the machine sleeps.
    pub fn jump(&self, seconds: i64) {
        self.millis.fetch_add(seconds * 1_000, Ordering::SeqCst);
    }

    pub fn inner(&self) -> &Server {
        &self.running.as_ref().unwrap().1
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("games.db")
    }

    pub async fn database(&self) -> SqliteConnection {
        SqliteConnectOptions::new().filename(self.path()).connect().await.unwrap()
    }

    pub async fn number(&self, query: &'static str) -> i64 {
        sqlx::query_scalar(query).fetch_one(&mut self.database().await).await.unwrap()
    }

    pub async fn execute(&self, statement: &'static str) {
        sqlx::raw_sql(statement).execute(&mut self.database().await).await.unwrap();
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        if let Some((runtime, _)) = self.running.take() {
            runtime.shutdown_background();
        }
    }
}
