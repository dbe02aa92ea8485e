-- How far `bot try` has moved its clock forward, in microseconds. It has one row at most.
CREATE TABLE trial_clock (
    id      BIGINT PRIMARY KEY,
    skipped BIGINT NOT NULL
) /* WITHOUT ROWID */;

-- The Discord applications that have run on this store.
CREATE TABLE served_applications (
    application_id BIGINT PRIMARY KEY
) /* WITHOUT ROWID */;
