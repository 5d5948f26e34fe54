"""What the superhero games share: building and pricing powers, and each effect, modifier and feat."""
