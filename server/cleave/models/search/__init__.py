"""The search model: ranks methods by how well they answer a description in English."""
