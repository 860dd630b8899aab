"""What a person keeps: account, catalog, friends, shopping list, imports and exports."""
