"""Drawing scorecards as PDF: fonts, the paper, and the parts that every game shares."""
