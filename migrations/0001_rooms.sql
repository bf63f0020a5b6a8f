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
    game TEXT NOT NULL, -- clash, duel or party
    unfinished BIGINT NOT NULL,
    due_at BIGINT, -- never later than the room's next deadline; NULL once closed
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
    PRIMARY KEY (room, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player);

-- Finished games, which outlive their room.
CREATE TABLE games (
    room TEXT NOT NULL,
    number BIGINT NOT NULL,
    last_row BIGINT NOT NULL, -- the game is the chain back from this row of the log
    finished_at BIGINT NOT NULL,
    counts BIGINT NOT NULL, -- 0 keeps it out of statistics
    PRIMARY KEY (room, number)
) WITHOUT ROWID;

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
