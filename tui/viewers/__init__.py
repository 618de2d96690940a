"""The one way in to a campaign, for line mode and the app: as the GM, a seat or a spectator."""
