- kind: remarks
  title: Registers for each target
  note: What each file's toolkit gave chapter 06's kernel waves. It depends on the compiler, and not on the card.
  before: resources/waves/
  after: /default
  full: 64
