"""Sites that embed Lucie with their own readers, daily and webhooks. Pure."""
