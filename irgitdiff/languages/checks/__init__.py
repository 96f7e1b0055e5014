"""What a lit test runs and expects: its RUN lines, FileCheck directives and expected diagnostics, as documents."""
