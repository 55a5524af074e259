-- One row for each game mode that has a queue. Whoever changes that queue or its parties holds the row's lock.
CREATE TABLE pool_queues (
    game_mode TEXT PRIMARY KEY
);

-- Servers, players, parties, tickets, matches, vacancies and modes, each as JSON.
CREATE TABLE pool_queue_rows (
    game_mode TEXT NOT NULL,
    kind      TEXT NOT NULL,
    id        TEXT NOT NULL,
    group_id  TEXT,
    due_at    BIGINT,
    body      TEXT NOT NULL,
    PRIMARY KEY (game_mode, kind, id)
);
CREATE INDEX pool_queue_rows_by_group ON pool_queue_rows (game_mode, kind, group_id) WHERE group_id IS NOT NULL;
CREATE INDEX pool_queue_rows_by_due ON pool_queue_rows (game_mode, kind, due_at) WHERE due_at IS NOT NULL;
