package commands

import (
	"bytes"
	"compress/gzip"
	"io"
	"testing"
)

func TestAnExportPastTheLimitIsGzippedWhole(t *testing.T) {
	var a attachment
	chunk := bytes.Repeat([]byte("clock"), maxAttachment/8)
	for range 2 {
		if _, err := a.Write(chunk); err != nil {
			t.Fatal(err)
		}
	}
	file := a.named("a.json")
	packed, err := gzip.NewReader(bytes.NewReader(file.Data))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := io.ReadAll(packed); err != nil || file.Name != "a.json.gz" || !bytes.Equal(data, bytes.Repeat(chunk, 2)) {
		t.Errorf("%s holds %d bytes, %v", file.Name, len(data), err)
	}
}
