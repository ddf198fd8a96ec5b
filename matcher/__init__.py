"""From a requirement to a judged plan."""
