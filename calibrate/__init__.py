"""Gold sets, Cohen's kappa, fitting and evaluation."""
