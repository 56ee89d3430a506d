"""The passes between a front end and lowering. After them, each clause stands by itself."""
