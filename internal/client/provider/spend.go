package provider

import (
	"slices"

	"github.com/parley/parley/internal/api"
)

// ReportsMoney reports whether the provider says what a run has cost in dollars.
func (p *Provider) ReportsMoney() bool {
	return slices.Contains([]string{"claude", "openrouter"}, p.entry.name)
}

// ReportsTokens reports whether the provider says how many tokens a run has used.
func (p *Provider) ReportsTokens() bool {
	return p.entry.template == nil || slices.Contains([]string{"claude", "codex", "gemini"}, p.entry.name)
}

// claudeUsage is in Claude Code's last event. Its field usage is of no use, since that leaves out subagents.
type claudeUsage struct {
	USD        float64 `json:"total_cost_usd"`
	ModelUsage map[string]struct{ InputTokens, OutputTokens, CacheReadInputTokens, CacheCreationInputTokens int64 }
}

func (u claudeUsage) spend() api.Spend {
	spend := api.Spend{USD: u.USD}
	for _, model := range u.ModelUsage {
		spend.InputTokens += model.InputTokens + model.CacheReadInputTokens + model.CacheCreationInputTokens
		spend.OutputTokens += model.OutputTokens
	}
	return spend
}

// tokenCounts are as Codex and Gemini give them, with cached tokens among the input.
type tokenCounts struct {
	Input  int64 `json:"input_tokens"`
	Output int64 `json:"output_tokens"`
}

func (c tokenCounts) spend() api.Spend {
	return api.Spend{InputTokens: c.Input, OutputTokens: c.Output}
}

// completionUsage ends an OpenAI-style stream. Only OpenRouter gives a cost.
type completionUsage struct {
	Input  int64 `json:"prompt_tokens"`
	Output int64 `json:"completion_tokens"`
	Cost   float64
}

func (u completionUsage) spend() api.Spend {
	return api.Spend{InputTokens: u.Input, OutputTokens: u.Output, USD: u.Cost}
}
