"""Bots that look ahead, in any game and with no training."""
