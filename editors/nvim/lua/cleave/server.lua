-- Requests to the Cleave server of a buffer.
local M = {}

---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'cleave', bufnr = buffer })[1]
end

--- Calls `on_result(result, encoding)`, unless the request fails or the buffer is gone.
--- `params` defaults to the cursor's position.
function M.request(buffer, method, params, on_result)
  local client = M.client(buffer)
  if not client then
    local problem = 'Cleave is not attached to this buffer: see :checkhealth cleave'
    return vim.notify(problem, vim.log.levels.WARN)
  end
  params = params or vim.lsp.util.make_position_params(0, client.offset_encoding)
  client:request(method, params, function(failure, result)
    if failure then
      vim.notify(failure.message, vim.log.levels.WARN)
    elseif result and vim.api.nvim_buf_is_loaded(buffer) then
      on_result(result, client.offset_encoding)
    end
  end, buffer)
end

return M
