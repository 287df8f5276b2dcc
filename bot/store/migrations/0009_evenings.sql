-- A sitter has one state, and stays after leaving, for the evening's result.
ALTER TABLE sitters RENAME COLUMN plan TO state;
UPDATE sitters SET state = CASE
    WHEN state = 'leave' THEN 'leaving'
    WHEN state = 'queued' THEN 'queued'
    WHEN NOT EXISTS (
        SELECT 1 FROM series JOIN seats ON seats.round_id = series.present_id
        WHERE series.id = sitters.series_id AND seats.user_id = sitters.user_id
    ) THEN CASE WHEN missed > 0 THEN 'sat-out' ELSE 'out' END
    WHEN state = 'stay' THEN 'staying'
    ELSE 'in' END;
ALTER TABLE sitters DROP COLUMN missed;
ALTER TABLE sitters ADD COLUMN played INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sitters ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sitters ADD COLUMN net BIGINT NOT NULL DEFAULT 0;

-- What a player at a table has done while waiting for their turn.
ALTER TABLE seats ADD COLUMN ahead TEXT;
ALTER TABLE seats ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;
