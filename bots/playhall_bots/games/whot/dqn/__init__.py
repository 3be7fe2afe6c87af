"""`dqn`: a deep Q-network for Whot!. It plays with numpy; only `training` imports torch."""
