use clap::Parser;
use codeclash::{
    app, connections,
    server::{Clock, Options, Server},
    store::{Location, Store},
};
use rand::{SeedableRng, rngs::StdRng};
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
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
use tokio::{runtime::Runtime, time::timeout};

/// Where every test's clock starts.
pub const START: i64 = 1_000_000;

/// A server with its own port, database and runtime, so that it can be stopped dead.
pub struct TestServer {
    pub address: SocketAddr,
    /// Its database.
    pub url: String,
    options: Options,
    millis: Arc<AtomicI64>,
    seed: u64,
    running: Option<(Runtime, Arc<Server>)>,
    folder: TempDir,
}

/// `None` unless the tests are being run on PostgreSQL.
pub async fn new_postgres_database() -> Option<String> {
    let (url, name) = (std::env::var("CODECLASH_TEST_POSTGRES").ok()?, format!("test_{}", rand::random::<u64>()));
    sqlx::any::install_default_drivers();
    let mut db = AnyConnection::connect(&url).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}"))).execute(&mut db).await.unwrap();
    Some(format!("{}/{name}", url.rsplit_once('/')?.0))
}

impl TestServer {
    pub async fn start() -> Self {
        Self::with(&[]).await
    }

    pub async fn with(options: &[&str]) -> Self {
        Self::new(options, new_postgres_database().await, Arc::new(START.into()), rand::random()).await
    }

    /// Whatever its rules leave to chance goes the same way every time.
    pub async fn seeded(seed: u64) -> Self {
        Self::new(&["--no-rate-limits", "--no-voice"], new_postgres_database().await, Arc::new(START.into()), seed)
            .await
    }

    pub async fn on_sqlite(options: &[&str]) -> Self {
        Self::new(options, None, Arc::new(START.into()), rand::random()).await
    }

    pub async fn at(url: String) -> Self {
        Self::new(&[], Some(url), Arc::new(START.into()), rand::random()).await
    }

    /// A further instance, on the same database and the same clock.
    pub async fn another(&self) -> Self {
        Self::new(&[], Some(self.url.clone()), self.millis.clone(), rand::random()).await
    }

    async fn new(options: &[&str], url: Option<String>, millis: Arc<AtomicI64>, seed: u64) -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Self {
            address: ([127, 0, 0, 1], 0).into(),
            url: url.unwrap_or_else(|| format!("sqlite://{}", folder.path().join("games.db").display())),
            options: Options::parse_from(["codeclash", "--relay-port=0"].iter().chain(options)),
            millis,
            seed,
            running: None,
            folder,
        };
        server.launch().await;
        server
    }

    async fn launch(&mut self) {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap();
        let (address, options, location) = (self.address, self.options.clone(), Location::parse(&self.url).unwrap());
        self.seed = self.seed.wrapping_add(1);
        let (clock, chance) = (Clock::Manual(self.millis.clone()), StdRng::seed_from_u64(self.seed));
        let start = async move || {
            let listener = connections::listen(address).unwrap();
            let address = listener.local_addr().unwrap();
            let server = Server::start(options, clock, chance, Store::open(&location).await.unwrap()).await.unwrap();
            tokio::spawn(app::serve(listener, None, server.clone()));
            (address, server)
        };
        let handle = runtime.handle().clone();
        let (address, server) = tokio::task::spawn_blocking(move || handle.block_on(start())).await.unwrap();
        (self.address, self.running) = (address, Some((runtime, server)));
    }

    /// Drops every task where it stands, and starts again from the database `seconds` later.
    pub async fn restart_after(&mut self, seconds: i64) {
        let (runtime, server) = self.running.take().unwrap();
        tokio::task::spawn_blocking(move || drop(runtime)).await.unwrap();
        // A subscription that was dropped on the test's own runtime holds the database until its last task has run.
        self.until(async || Arc::strong_count(&server) == 1).await;
        drop(server);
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

    /// Asks again and again, with the clock standing still.
    pub async fn until(&self, holds: impl AsyncFn() -> bool) {
        let asking = async {
            while !holds().await {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        timeout(Duration::from_secs(30), asking).await.expect("it never happened");
    }

    /// From here on, nothing can be added to the log, and no heartbeat written.
    pub async fn fill_disk(&self) {
        self.execute(if self.url.starts_with("sqlite") {
            "CREATE TRIGGER full BEFORE INSERT ON log BEGIN SELECT RAISE(ABORT, 'disk full'); END;
             CREATE TRIGGER flat BEFORE UPDATE ON heartbeat BEGIN SELECT RAISE(ABORT, 'disk full'); END"
        } else {
            "ALTER TABLE log ADD CONSTRAINT no_space CHECK (false) NOT VALID; ALTER TABLE heartbeat ADD CONSTRAINT no_space CHECK (false) NOT VALID"
        })
        .await;
    }

    pub async fn free_disk(&self) {
        self.execute(if self.url.starts_with("sqlite") {
            "DROP TRIGGER full; DROP TRIGGER flat"
        } else {
            "ALTER TABLE log DROP CONSTRAINT no_space; ALTER TABLE heartbeat DROP CONSTRAINT no_space"
        })
        .await;
    }

    /// Lets time pass with no heartbeat, as when the machine sleeps.
    pub fn jump(&self, seconds: i64) {
        self.millis.fetch_add(seconds * 1_000, Ordering::SeqCst);
    }

    pub fn inner(&self) -> &Arc<Server> {
        &self.running.as_ref().unwrap().1
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("games.db")
    }

    pub async fn database(&self) -> AnyConnection {
        AnyConnection::connect(&self.url).await.unwrap()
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
