"""Starting drafts, put together by rule from approved passages."""
