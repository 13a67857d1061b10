- id: cleave
  name: cleave
  description: Flags Java methods that do too much.
  entry: cleave check --force-exclude
  language: python
  types: [java]
  # Cleave spreads the files over the cores itself.
  require_serial: true
