package main

import "github.com/spf13/cobra"

func (a *app) solveCommand() *cobra.Command { return &cobra.Command{Use: "solve", Hidden: true} }
