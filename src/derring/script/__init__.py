"""The command language: reading and writing lines, help and completion."""
