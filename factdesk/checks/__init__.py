"""The workspace: claims, model runs, evidence and the verdicts that people record."""
