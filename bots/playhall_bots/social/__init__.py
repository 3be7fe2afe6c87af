"""What the Avalon and Werewolf bots share: reading claims, their likelihood, and templates."""
