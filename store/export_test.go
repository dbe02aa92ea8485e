package store

import (
	"context"

	"clocksbot/store/internal/sqldb"
)

// CopyUnmigrated lets a test put a store of an earlier format into either database.
func CopyUnmigrated(ctx context.Context, from, to string) error {
	return copyStore(ctx, from, to, nil, func(*sqldb.Session) error { return nil })
}
