"""The size and complexity of methods and types. docs/measures.md defines each measure."""
