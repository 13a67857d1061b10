-- Requests to the Cleave server of a buffer.
local M = {}

---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'cleave', bufnr = buffer })[1]
end

--- Some versions of Neovim read `null` as a value that counts as true.
local function without_nulls(value)
  if type(value) == 'table' then
    return vim.tbl_map(without_nulls, value)
  end
  if value ~= vim.NIL then
    return value
  end
end

function M.warn(problem)
  vim.notify(problem, vim.log.levels.WARN)
end

--- Calls `on_result(result, encoding)`, unless the request fails or the buffer is gone.
--- `params` defaults to the cursor's position, and `on_failure(message)` to a warning.
function M.request(buffer, method, params, on_result, on_failure)
  local client, fail = M.client(buffer), on_failure or M.warn
  if not client then
    return fail('Cleave is not attached to this buffer: see :checkhealth cleave')
  end
  params = params or vim.lsp.util.make_position_params(0, client.offset_encoding)
  client:request(method, params, function(failure, result)
    if failure then
      fail(failure.message)
    elseif type(result) == 'table' and vim.api.nvim_buf_is_loaded(buffer) then
      on_result(without_nulls(result), client.offset_encoding)
    end
  end, buffer)
end

--- Gives a function that tells whether the user has pressed no key since. After one, a late answer
--- must not open a window or a prompt, which would swallow what they are typing.
function M.watch_keys()
  local is_idle = true
  local listener = vim.on_key(function(_, typed)
    is_idle = is_idle and typed == ''
  end)
  return function()
    vim.on_key(nil, listener)
    return is_idle
  end
end

return M
