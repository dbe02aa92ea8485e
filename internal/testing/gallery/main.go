// Command gallery writes one of every kind of message that the bot sends, made by
// the real handlers. Each is a JSON file as Discord would get it, named with the
// height in pixels that it may take on a phone. Emojis are beside them as ID.png,
// and attachments under their own names.
//
//	go run ./internal/testing/gallery [-locale zh-CN] [-look text] FOLDER
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	locale := flag.String("locale", "en-US", "the language, as Discord names it")
	look := flag.String("look", "pictures", "pictures or text")
	flag.Parse()
	if flag.NArg() != 1 || *look != "pictures" && *look != "text" {
		fmt.Fprintln(os.Stderr, "usage: gallery [-locale LOCALE] [-look pictures|text] FOLDER")
		os.Exit(2)
	}
	if err := write(flag.Arg(0), *locale, *look == "pictures"); err != nil {
		fmt.Fprintln(os.Stderr, "gallery:", err)
		os.Exit(1)
	}
}
