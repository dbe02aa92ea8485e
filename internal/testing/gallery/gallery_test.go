package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var pictureName = regexp.MustCompile(`<:\w+:(\d+)>|"id":"(\d{19})"|attachment://([\w-]+)\.png`)

func TestTheGalleryIsWhole(t *testing.T) {
	for _, pictures := range []bool{true, false} {
		folder := t.TempDir()
		if err := write(folder, "zh-TW", pictures); err != nil {
			t.Fatal(err)
		}
		messages, _ := filepath.Glob(filepath.Join(folder, "*.json"))
		used := 0
		for _, path := range messages {
			data, err := os.ReadFile(path)
			if text := string(data); err != nil || strings.Contains(text, "⟦") || strings.Contains(text, "no value") {
				t.Errorf("%s: %s, %v", path, text, err)
			}
			for _, m := range pictureName.FindAllStringSubmatch(strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(string(data)), -1) {
				used++
				if _, err := os.Stat(filepath.Join(folder, m[1]+m[2]+m[3]+".png")); err != nil {
					t.Error(err)
				}
			}
		}
		if len(messages) < 50 || (used > 0) != pictures {
			t.Errorf("%d messages use %d pictures", len(messages), used)
		}
	}
}
