"""Questions about one restaurant, answered from its own records. See docs/service-chat.md."""
