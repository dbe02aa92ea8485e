package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
)

// parseFlags returns the operands, which may stand before flags too. An argument
// such as -2 is an operand. With -h it prints help and fails with flag.ErrHelp.
func parseFlags(p process, flags *flag.FlagSet, help string) (operands []string, err error) {
	flags.SetOutput(io.Discard)
	for rest := p.args; len(rest) > 0; {
		name := strings.TrimLeft(rest[0], "-")
		switch {
		case rest[0] == "--":
			return append(operands, rest[1:]...), nil
		case name == rest[0] || name == "" || name[0] < 'A':
			operands, rest = append(operands, rest[0]), rest[1:]
			continue
		}
		length := 1
		if f := flags.Lookup(name); f != nil && f.DefValue != "false" { // It takes the next argument.
			length = min(2, len(rest))
		}
		if err := flags.Parse(rest[:length]); errors.Is(err, flag.ErrHelp) {
			fmt.Fprint(p.stdout, help)
			return nil, err
		} else if err != nil {
			return nil, setupErrorf("%w; see `bot %s -h`", err, flags.Name())
		}
		rest = rest[length:]
	}
	return operands, nil
}

// parseOnlyFlags is parseFlags for a command without operands.
func parseOnlyFlags(p process, flags *flag.FlagSet, help string) error {
	operands, err := parseFlags(p, flags, help)
	if err == nil && len(operands) > 0 {
		return setupErrorf("`bot %[1]s` takes only flags; see `bot %[1]s -h`", flags.Name())
	}
	return err
}
