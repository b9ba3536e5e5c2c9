"""The place for search, engines and analysis. It may import `rules` and nothing else of ours."""
