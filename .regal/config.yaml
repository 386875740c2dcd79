rules:
  idiomatic:
    # A rule's folder is its name in kebab case, which no Rego package can be.
    directory-package-mismatch: {level: ignore}
    # The program chooses which rules to evaluate.
    no-defined-entrypoint: {level: ignore}
  style:
    # Helper functions read the one object under check.
    external-reference: {level: ignore}
  performance:
    # A finding reads best when it is built last.
    defer-assignment: {level: ignore}
