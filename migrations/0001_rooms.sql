-- Only BIGINT and TEXT, and times in milliseconds since the Unix epoch.

CREATE TABLE players (
    id TEXT PRIMARY KEY, -- a hash of the cookie's token
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    party_length BIGINT, -- the code's size in the last party they set up
    party_colours BIGINT
) WITHOUT ROWID;

-- Append-only, and with no index, which would cost several times the append.
-- A room's current game is the chain of `previous` back from rooms.head.
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    room TEXT NOT NULL,
    seq BIGINT NOT NULL, -- counts from 1 within the room
    previous BIGINT, -- NULL on the row that opens a game
    at BIGINT NOT NULL,
    request BIGINT, -- the id a player's request came with
    format BIGINT NOT NULL,
    events TEXT NOT NULL
);

-- rooms.head is right for the log up to this row. The rest is scanned at start-up.
CREATE TABLE checkpoint (log_id BIGINT NOT NULL);
INSERT INTO checkpoint VALUES (0);

CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    game TEXT NOT NULL, -- clash, duel, party or attempt
    unfinished BIGINT NOT NULL,
    due_at BIGINT, -- never later than the room's next deadline; NULL once closed, and for an attempt
    head BIGINT
) WITHOUT ROWID;
CREATE INDEX rooms_by_due_at ON rooms (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE seats (
    room TEXT NOT NULL,
    seat BIGINT NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    taken_at BIGINT NOT NULL,
    attending BIGINT NOT NULL DEFAULT 1, -- 0 after leaving a party, or being removed
    live BIGINT NOT NULL DEFAULT 1, -- 0 once nothing more can happen in the room
    PRIMARY KEY (room, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, live);

-- Finished games, which outlive their room.
CREATE TABLE games (
    last_row INTEGER PRIMARY KEY, -- the game is the chain back from this row of the log
    id TEXT NOT NULL UNIQUE, -- random, and the end of its replay's address
    room TEXT NOT NULL,
    number BIGINT NOT NULL,
    kind TEXT NOT NULL, -- clash, duel, party, daily or challenge
    finished_at BIGINT NOT NULL
);

-- Each player's side of a game. Here and below, cracked_in is 0 for a code left unbroken.
CREATE TABLE results (
    player TEXT NOT NULL,
    last_row BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    verdict TEXT NOT NULL,
    cracked_in BIGINT NOT NULL,
    counts BIGINT NOT NULL, -- 0 keeps it out of the next three tables
    PRIMARY KEY (player, last_row)
) WITHOUT ROWID;

CREATE TABLE tallies (
    player TEXT NOT NULL,
    kind TEXT NOT NULL,
    verdict TEXT NOT NULL,
    cracked_in BIGINT NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (player, kind, verdict, cracked_in)
) WITHOUT ROWID;

CREATE TABLE streaks (
    player TEXT NOT NULL,
    kind TEXT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (player, kind)
) WITHOUT ROWID;

-- Two rows for each pair, one from each side.
CREATE TABLE rivals (
    player TEXT NOT NULL,
    opponent TEXT NOT NULL,
    last_row BIGINT NOT NULL, -- their latest game
    seat BIGINT NOT NULL, -- the opponent's in it, which has their name
    wins BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    PRIMARY KEY (player, opponent)
) WITHOUT ROWID;
CREATE INDEX rivals_by_last_row ON rivals (player, last_row);

CREATE TABLE puzzles (
    id TEXT PRIMARY KEY, -- a daily code's date, or random for a challenge
    format BIGINT NOT NULL,
    opening TEXT NOT NULL, -- the event that each attempt opens with
    setter TEXT,
    name TEXT,
    par BIGINT,
    created_at BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX puzzles_by_setter ON puzzles (setter, created_at) WHERE setter IS NOT NULL;

CREATE TABLE attempts (
    player TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    room TEXT NOT NULL,
    day BIGINT, -- of a daily code, since the epoch
    first_row BIGINT NOT NULL,
    last_row BIGINT, -- this and the next are NULL until it is over
    cracked_in BIGINT,
    PRIMARY KEY (player, puzzle)
) WITHOUT ROWID;
CREATE INDEX attempts_by_puzzle ON attempts (puzzle, first_row);
CREATE INDEX unfinished_attempts ON attempts (player, first_row) WHERE last_row IS NULL;
CREATE INDEX open_attempts ON attempts (puzzle, room) WHERE last_row IS NULL;
CREATE INDEX daily_attempts ON attempts (player, day, cracked_in) WHERE day IS NOT NULL;

CREATE TABLE puzzle_tallies (
    puzzle TEXT NOT NULL,
    cracked_in BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (puzzle, cracked_in)
) WITHOUT ROWID;

-- Codes that take a player to another device.
CREATE TABLE moves (
    hash TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    sealed TEXT, -- their token, readable only with the code; NULL once used
    expires_at BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX moves_by_expiry ON moves (expires_at);

-- A player who was merged into another, for any further device that still has the old cookie.
CREATE TABLE forwards (
    old TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    sealed TEXT NOT NULL -- the new token, readable only with the old one
) WITHOUT ROWID;
CREATE INDEX forwards_by_player ON forwards (player);

-- A matched ticket has its room, and stays a moment so that a reconnecting player learns of it.
CREATE TABLE queue (
    player TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    since BIGINT NOT NULL,
    room TEXT
) WITHOUT ROWID;

CREATE TABLE heartbeat (at BIGINT NOT NULL);
INSERT INTO heartbeat VALUES (0);
