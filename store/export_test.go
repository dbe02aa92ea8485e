package store

import (
	"context"

	"clocksbot/store/internal/sqldb"
	"clocksbot/store/internal/transfer"
)

// CopyUnmigrated lets a test put a store of an earlier format into either database.
func CopyUnmigrated(ctx context.Context, from, to string) error {
	return transfer.Copy(ctx, from, to, nil, func(*sqldb.Session) error { return nil })
}
