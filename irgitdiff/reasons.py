"""The stable reason codes, and how much each counts unless configured otherwise."""

ERROR = "error"
REMARK = "remark"
IGNORE = "ignore"

DEFAULT_SEVERITY = {
    "op-added": ERROR,
    "op-removed": ERROR,
    "op-moved": ERROR,
    "op-reordered": ERROR,
    "op-changed": ERROR,
    "operand-changed": ERROR,
    "successor-changed": ERROR,
    "type-changed": ERROR,
    "attribute-changed": ERROR,
    "constant-changed": ERROR,
    "definition-changed": ERROR,
    "symbol-added": ERROR,
    "symbol-removed": ERROR,
    "symbol-renamed": ERROR,
    "file-added": ERROR,
    "file-removed": ERROR,
    "text-changed": ERROR,
    "check-changed": ERROR,
    "comment-changed": REMARK,
    "symbol-moved": REMARK,
    "name-changed": REMARK,
    "debug-info-changed": REMARK,
    "constant-elided": REMARK,
}
