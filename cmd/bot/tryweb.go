package main

import (
	"context"
	"fmt"
	"net"
	"strconv"

	"github.com/pkg/browser"

	"clocksbot/internal/app/config"
	"clocksbot/internal/app/try"
	"clocksbot/render"
)

// usualPageAddress is tried first, so that a page that is still open finds the bot again after a restart.
const usualPageAddress = "127.0.0.1:1994"

func tryInBrowser(ctx context.Context, p config.Process, chosenData, address string) error {
	listener, err := listenOnLoopback(ctx, address)
	if err != nil {
		return config.Mistakef("--listen: %w", err)
	}
	defer func() { _ = listener.Close() }() // The server may have closed it already.
	return withRoom(ctx, p, chosenData, try.Assets(), func(room *try.Room, file string) error {
		locale, link := terminalLocale(p), "http://"+listener.Addr().String()+"/"
		fmt.Fprintln(p.Stdout, room.Catalog.In(locale).Text("web.serving", render.Vars{"Link": link, "File": file}))
		if config.IsTerminal(p.Stdin) {
			browser.Stdout, browser.Stderr = nil, nil
			go func() { _ = browser.OpenURL(link) }() // The address is printed in any case.
		}
		return try.Serve(ctx, listener, room, locale)
	})
}

// listenOnLoopback takes a bare port to be on 127.0.0.1. The page has no passwords, so other machines must not reach it.
func listenOnLoopback(ctx context.Context, address string) (net.Listener, error) {
	var listening net.ListenConfig
	if address == "" {
		if listener, err := listening.Listen(ctx, "tcp", usualPageAddress); err == nil {
			return listener, nil
		}
		address = "0"
	}
	if _, err := strconv.Atoi(address); err == nil {
		address = "127.0.0.1:" + address
	}
	if host, _, err := net.SplitHostPort(address); err != nil || !try.IsLoopback(host) {
		return nil, fmt.Errorf("%q is not a loopback address with a port, such as 127.0.0.1:8080; the page is for this machine only", address)
	}
	listener, err := listening.Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port, or leave out --listen to get a free one", err)
	}
	return listener, nil
}
