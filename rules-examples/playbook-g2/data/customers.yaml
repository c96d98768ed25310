meta: {type: tikray-bucket}
names:
  rules:
    - {old: name, new: full_name}
