"""What the server does for sites: their readers, their dailies and their webhooks."""
