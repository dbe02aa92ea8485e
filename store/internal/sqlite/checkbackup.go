package sqlite

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

var (
	errEmptyBackup   = errors.New("it is empty")
	errNotSQLite     = errors.New("it is not a data file; if it is compressed, unpack it first")
	errDamagedBackup = errors.New("it is damaged; try another backup")
)

// CheckBackup reads all of a file, and says why the bot could not run on it.
func CheckBackup(ctx context.Context, path string) error {
	if err := checkLength(path); err != nil {
		return err
	}
	err := Explain(withConnection(ctx, dsnOf(path, "mode=ro&immutable=1"), func(db *sqldb.Session) error {
		if err := checkWhole(db); err != nil {
			return err
		}
		return checkColumns(ctx, db)
	}))
	if errors.Is(err, errCorrupt) {
		return errDamagedBackup
	}
	return err
}

// checkLength compares a file's size with what its header says. SQLite does not notice
// when only part of the last page is missing.
func checkLength(path string) error {
	const (
		magic       = "SQLite format 3\x00"
		pageSizeAt  = 16
		pageCountAt = 28
	)
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // It was only read.
	info, err := file.Stat()
	if err != nil {
		return err
	}
	header, err := io.ReadAll(io.LimitReader(file, pageCountAt+4))
	switch {
	case err != nil:
		return err
	case len(header) == 0:
		return errEmptyBackup
	case !strings.HasPrefix(string(header), magic):
		return errNotSQLite
	case len(header) < pageCountAt+4:
		return fmt.Errorf("it is cut off after %d bytes", len(header))
	}
	want := int64(binary.BigEndian.Uint16(header[pageSizeAt:])) * int64(binary.BigEndian.Uint32(header[pageCountAt:]))
	if info.Size() < want {
		return fmt.Errorf("it is cut off after %d of its %d bytes", info.Size(), want)
	}
	return nil
}

// checkColumns requires every column of the file's format, since other programs have a table named schema_version too.
func checkColumns(ctx context.Context, db *sqldb.Session) error {
	const columnsQuery = `SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'`
	present, err := sqldb.List[string](db, columnsQuery)
	if err != nil {
		return err
	}
	if !slices.Contains(present, "schema_version.version") || !slices.Contains(present, "games.owner_id") {
		return errForeign
	}
	format, err := schema.Version(db)
	if err != nil {
		return err
	}
	if format < 1 {
		return errCorrupt
	}
	return withConnection(ctx, ":memory:", func(model *sqldb.Session) error {
		if err := schema.Migrate(model, 0, format); err != nil {
			return err
		}
		wanted, err := sqldb.List[string](model, columnsQuery)
		for _, column := range wanted {
			if !slices.Contains(present, column) {
				return fmt.Errorf("it lacks the column %s, which every data file of format %d has", column, format)
			}
		}
		return err
	})
}
