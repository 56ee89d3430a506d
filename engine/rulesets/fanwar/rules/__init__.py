"""What is legal and what it does. Queries, such as sight and targeting, lie below the exchange of blows."""
