use super::{Browser, Socket, TestServer};
use serde_json::{Value, json};

pub struct Seated {
    pub browser: Browser,
    pub socket: Socket,
    pub seat: u64,
}

/// Ada and Bob in a friends' room at its first turn, with every push so far read.
pub struct Duel {
    pub code: String,
    pub first: Seated,
    pub second: Seated,
}

impl Seated {
    pub fn play(&self, turn: u16, action: Value) -> Value {
        json!({"play": [self.seat, {"game": 1, "turn": turn, "action": action}]})
    }

    /// The request's id is 100 more than the turn.
    pub async fn guess(&mut self, turn: u16, code: &str) -> Value {
        let ask = self.play(turn, json!({"guess": code}));
        self.socket.ask(100 + i64::from(turn), ask).await
    }

    pub async fn act(&mut self, id: i64, action: Value) -> Value {
        let ask = self.play(0, action);
        self.socket.ask(id, ask).await
    }

    /// Gives the view that the new connection opens with.
    pub async fn reconnect(&mut self, code: &str) -> Value {
        let (socket, view) = self.browser.enter(code).await;
        self.socket = socket;
        view
    }
}

impl Duel {
    pub async fn start(server: &TestServer, game: &str) -> Self {
        Self::with_secrets(server, game, ["5281", "5281"]).await
    }

    pub async fn with_secrets(server: &TestServer, game: &str, secrets: [&str; 2]) -> Self {
        let (ada, bob) = (Browser::new(server).await, Browser::new(server).await);
        Self::between((&ada, "Ada"), (&bob, "Bob"), game, secrets).await
    }

    pub async fn between(
        (ada, host): (&Browser, &str),
        (bob, guest): (&Browser, &str),
        game: &str,
        secrets: [&str; 2],
    ) -> Self {
        let code = ada.create_room(host, game).await;
        bob.join(guest, &code).await;
        let mut host = Seated { socket: ada.enter(&code).await.0, browser: ada.clone(), seat: 0 };
        let mut guest = Seated { socket: bob.enter(&code).await.0, browser: bob.clone(), seat: 1 };
        host.act(1, json!({"lock_in": secrets[0]})).await;
        guest.act(2, json!({"lock_in": secrets[1]})).await;
        let host_starts = host.socket.view().await["phase"]["playing"]["seat"] == 0;
        let (first, second) = if host_starts { (host, guest) } else { (guest, host) };
        Self { code, first, second }
    }

    /// A whole game of Duel that `winner` takes in this many guesses. Both codes are 5281.
    pub async fn won(server: &TestServer, winner: (&Browser, &str), loser: (&Browser, &str), guesses: usize) {
        let mut duel = Self::between(winner, loser, "duel", ["5281"; 2]).await;
        let mut made = 0;
        for turn in 1.. {
            let mover = if turn % 2 == 1 { &mut duel.first } else { &mut duel.second };
            made += usize::from(mover.seat == 0);
            mover.guess(turn, if made == guesses { "5281" } else { "0123" }).await;
            if made == guesses {
                break;
            }
        }
        server.wait(2).await;
    }
}
