"""Proofs of a loss that try no moves."""
