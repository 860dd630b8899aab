"""Where candidate pages come from: search engines and favourite sites, behind `source.Source`."""
