"""The pictures of the shipped scenario, drawn as layered cut paper. `python -m scripts.art` renders them."""
