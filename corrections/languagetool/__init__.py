"""LanguageTool's HTTP protocol, which many editors and browser extensions speak."""
