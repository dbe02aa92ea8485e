package main

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/urfave/cli/v3"
)

// version may be set with -ldflags "-X main.version=…".
var version string

func versionCommand(p process) *cli.Command {
	return &cli.Command{
		Name:      "version",
		Usage:     "print the version",
		UsageText: "bot version",
		Action: func(context.Context, *cli.Command) error {
			_, err := fmt.Fprintln(p.stdout, "clocksbot", buildVersion(), runtime.Version())
			return err
		},
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
