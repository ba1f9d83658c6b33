package cli

import "github.com/spf13/cobra"

// addHelp adds cobra's help command, made to refuse an unknown topic.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Short, help.Long, help.Example = "Describe a command", "", "  engine help solve"
	help.Args = func(_ *cobra.Command, args []string) error {
		topic, rest, err := root.Find(args)
		if err != nil {
			return err
		}
		return cobra.NoArgs(topic, rest)
	}
}

// addCompletion adds cobra's completion command, made to refuse an unknown shell.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Short = "Print a shell's completion script"
	completion.Long = "Print a shell's completion script. Each shell's help says how to install it."
	completion.Example = "  source <(engine completion bash)"
	completion.Args = cobra.ArbitraryArgs
	completion.RunE = func(*cobra.Command, []string) error { return usagef("give a shell: bash, fish, powershell or zsh") }
	name := root.Name()
	files := map[string]string{"bash": name + ".bash", "fish": name + ".fish", "powershell": name + ".ps1", "zsh": "_" + name}
	for _, shell := range completion.Commands() {
		shell.Example = "  engine completion " + shell.Name() + " > " + files[shell.Name()]
	}
}
