package check

import (
	"ttt4/internal/cli"
	"ttt4/internal/input"
)

const validateHelp = `usage: ttt4 validate [-kattis] [FILE...]

Checks that each file, or stdin, is fit to be a test: one or more regular
boards, in the judge's format to the byte. Exits 0 if so and 3 if not.

  -kattis  exit 42 and 43 instead

It ignores the flags of a testlib validator, such as --testset T and --group G.

Example:
  ttt4 gen 1 | ttt4 validate
`

// ValidateCommand is ttt4 validate.
func ValidateCommand() cli.Command {
	return cli.Command{
		Name:    "validate",
		Summary: "check that an input is in the judge's format to the byte",
		Help:    validateHelp,
		Run:     runValidate,
	}
}

func runValidate(console *cli.Console, args *cli.Args) error {
	kattis := args.Bool("kattis", false, "")
	ignoreFlags(args, "testset", "group", "testCase")
	ignoreFlags(args, "testOverviewLogFileName", "testMarkupFileName", "testCaseFileName")
	paths, err := args.Inputs()
	if err != nil {
		return err
	}
	code, invalid := cli.Success, testlibFail
	if *kattis {
		code, invalid = kattisAccept, kattisReject
	}
	for _, path := range paths {
		if err := console.WithInput(path, input.Validate); err != nil {
			console.Say(cli.Describe(err))
			code = invalid
		}
	}
	return cli.Exit{Code: code}
}

// ignoreFlags accepts flags, each with a value, that judges pass to any tool.
func ignoreFlags(args *cli.Args, names ...string) {
	for _, name := range names {
		args.String(name, "", "")
	}
}
