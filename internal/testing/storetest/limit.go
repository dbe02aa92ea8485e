package storetest

import (
	"fmt"
	"testing"
)

// LimitWrites returns a function that says how many more rows of some tables may change. Any write beyond that fails whole.
// It adds triggers, so the store must be from [Location].
func LimitWrites(t testing.TB, location string, tables ...string) (allow func(rows int) error) {
	t.Helper()
	const count = `UPDATE write_limit SET remaining = remaining - 1;`
	db := Connect(t, location)
	db.SetMaxIdleConns(1)
	Exec(t, db, `CREATE TABLE write_limit (remaining BIGINT CHECK (remaining >= 0)); INSERT INTO write_limit VALUES (1000000000)`)
	action := `BEGIN ` + count + ` END`
	if !isFile(location) {
		Exec(t, db, `CREATE FUNCTION count_write() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN `+count+` RETURN NULL; END $$`)
		action = `EXECUTE FUNCTION count_write()`
	}
	for _, table := range tables {
		for _, change := range []string{"INSERT", "UPDATE", "DELETE"} {
			Exec(t, db, fmt.Sprintf(`CREATE TRIGGER count_%[1]s_%[2]s AFTER %[2]s ON %[1]s FOR EACH ROW %[3]s`, table, change, action))
		}
	}
	return func(rows int) error {
		_, err := db.Exec(`UPDATE write_limit SET remaining = $1`, rows)
		return err
	}
}
