"""Cards, backs and backdrops as SVG. One drawing serves the browser and paper."""
