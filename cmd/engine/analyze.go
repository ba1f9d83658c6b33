package main

import "github.com/spf13/cobra"

func (a *app) analyzeCommand() *cobra.Command { return &cobra.Command{Use: "analyze", Hidden: true} }
