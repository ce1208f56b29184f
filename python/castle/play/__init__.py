"""What is built on the solver for players: games, hints and winnable deals."""
