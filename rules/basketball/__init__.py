"""Probability Basketball Chess (機率籃球棋), a game by 伍小強 (Xiaoqiang Wu)."""
